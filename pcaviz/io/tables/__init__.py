"""Tables as people save them, in text or in workbooks."""
