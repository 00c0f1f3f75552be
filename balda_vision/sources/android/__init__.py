"""Takes pictures from an Android phone through adb."""
