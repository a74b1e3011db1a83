"""The Tilewright editor. Its commands and files are its interface; these modules may change."""
