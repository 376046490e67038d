"""Distance maps of arrays that no one machine could hold, and batches spread over workers.

These run on Dask's current scheduler, which is the cluster if a ``distributed.Client`` is open.
They need the extra: ``pip install "gridwend[dask]"``.
"""

try:
    import dask.array  # noqa: F401
except ImportError as error:
    raise ImportError('gridwend.dask needs Dask: pip install "gridwend[dask]"') from error

from gridwend.dask._batch import solve_many
from gridwend.dask._distances import distances
from gridwend.dask._trace import trace

__all__ = ["distances", "solve_many", "trace"]
