import numpy as np
import pyopencl as cl
import pyopencl.array
import pytest

pytest.register_assert_rewrite("support")


def pytest_collection_modifyitems(items):
    # By then the driver has cached the kernels, which each worker would otherwise compile.
    items.sort(key=lambda item: item.path.name == "dask_test.py")


@pytest.fixture(scope="module")
def queue():
    # On Intel's CPU runtime a queue does not keep its context alive.
    context = cl.Context([cl.get_platforms()[0].get_devices()[0]])
    yield cl.CommandQueue(context)


@pytest.fixture(scope="module", params=["host", "queue"])
def put(request, queue):
    if request.param == "host":
        return np.asarray
    return lambda values: pyopencl.array.to_device(queue, np.asarray(values))
