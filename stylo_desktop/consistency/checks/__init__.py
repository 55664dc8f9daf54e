"""One kind of check a module; `consistency.registry` lists them."""
