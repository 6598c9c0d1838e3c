import pytest

pytest.register_assert_rewrite("support")


def pytest_collection_modifyitems(items):
    # By then the driver has cached the kernels, which each worker would otherwise compile.
    items.sort(key=lambda item: item.path.name == "dask_test.py")
