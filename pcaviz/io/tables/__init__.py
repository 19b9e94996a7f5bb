"""Reads tables as people save them: in text, in workbooks, or from statistics programs."""
