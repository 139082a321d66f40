"""Telling Discord: replies, cards and recaps."""
