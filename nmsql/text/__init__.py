"""From text to words. `segment` is the way in, and `paper` and `default` are the two profiles' analysers."""
