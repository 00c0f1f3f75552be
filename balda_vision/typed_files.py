from dictionaries.files import read_typed

read_text = read_text_stream = read_typed
