"""Replaces the stock hook, which would ship any corpora that are on the builder's machine."""

from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files("nltk", includes=["VERSION"])
