"""The base classes of the views' panels, which hold their controls and answer the mouse."""
