"""A scene written up afterwards, from the events that the reader may know of."""
