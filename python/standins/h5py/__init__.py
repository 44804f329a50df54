"""Stands in for h5py, with the part of HDF5 that h5py writes by default. docs/keras.md lists it."""
