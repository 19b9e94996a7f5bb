"""The Group test tab of Overview: whether the groups differ by more than chance."""
