"""The forms that algorithms run on."""
