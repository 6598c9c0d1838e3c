#pragma once

#include <functional>
#include <memory>

#include <cuda_runtime.h>

#include <bench/trial.hpp>

namespace histocl::bench {

/// Throws unless the code is success.
void check_cuda(cudaError_t code);

template <class T>
std::shared_ptr<T> device_array(std::size_t size, const void* contents = nullptr) {
  T* data = nullptr;
  check_cuda(cudaMalloc(&data, size * sizeof(T)));
  std::shared_ptr<T> owned(data, [](T* memory) { cudaFree(memory); });
  if (contents != nullptr)
    check_cuda(cudaMemcpy(data, contents, size * sizeof(T), cudaMemcpyHostToDevice));
  return owned;
}

/// In CUB's convention: without temporary storage, it only says how many bytes of that it needs.
using cub_call =
    std::function<cudaError_t(void* temporary, std::size_t& bytes, std::uint32_t* output)>;

/// CUB finds each block's copy of a histogram's counters with an int. An overflow would write out
/// of bounds, after which no CUDA call of this process works.
void require_indexable(const cub_call& histogram, std::size_t bins);

/// The call, with its output and temporary storage allocated beforehand.
trial cub_trial(const judge& check, std::size_t output_size, const cub_call& call);

/// The same, but each run ends with a copy of the output to pinned host memory.
trial cub_trial_to_host(const judge& check, std::size_t output_size, const cub_call& call);

}  // namespace histocl::bench
