"""Replaces the stock hook, which takes all of torch: its tests and tools too."""

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules

module_collection_mode = "pyz+py"  # torch reads its own source as it is imported
hiddenimports = collect_submodules("torch._dynamo.polyfills")  # torch.optim imports these by name
datas = collect_data_files("torch", includes=["bin/torch_shm_manager"])  # torch checks that it exists
binaries = [entry for entry in collect_dynamic_libs("torch") if "test" not in entry[0].rpartition("torch")[2]]
bindepend_symlink_suppression = ["**/torch/lib/*.so*"]  # a second path to a library would load it twice
