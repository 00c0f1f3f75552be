"""Takes pictures from an Android phone, and follows a game on it.

`adb` runs the program and `failures` explains it; `device` gets a usable picture out of a phone.
`game` remembers what a single picture cannot show, and `watcher` turns a stream of frames into
`events` for any front end.
"""
