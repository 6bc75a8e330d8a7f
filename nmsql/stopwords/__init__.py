"""Stop lists: judged by how much they help a segmenter (Zou et al., 2006), and derived from a corpus."""
