"""Tables as people type, paste and save them.

`table` asks the `strict` readers, whose grammars account for every character. Any other text goes
to the `loose` reader, which only proposes: the writer must confirm what it reads.
"""
