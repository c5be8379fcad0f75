"""The experiments of Chen et al. 2017, and the page that reports them."""
