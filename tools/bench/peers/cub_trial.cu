#include <bench/peers/cub_trial.hpp>

#include <climits>
#include <stdexcept>
#include <string>

namespace histocl::bench {
namespace {

using std::uint32_t;

std::shared_ptr<uint32_t> spoilt_output(std::size_t size) {
  auto output = device_array<uint32_t>(size);
  check_cuda(cudaMemset(output.get(), 0xa5, size * sizeof(uint32_t)));
  return output;
}

std::function<void()> launcher(const cub_call& call, const std::shared_ptr<uint32_t>& output) {
  std::size_t needed = 0;
  check_cuda(call(nullptr, needed, output.get()));
  const auto temporary = device_array<char>(needed + 1);
  return [=] {
    std::size_t bytes = needed;
    check_cuda(call(temporary.get(), bytes, output.get()));
  };
}

}  // namespace

void check_cuda(cudaError_t code) {
  if (code == cudaSuccess) return;
  // Clears the error, which CUB's next call would otherwise take for its own.
  cudaGetLastError();
  throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(code));
}

void require_indexable(const cub_call& histogram, std::size_t bins) {
  std::size_t bytes = 0;
  check_cuda(histogram(nullptr, bytes, nullptr));
  if (bytes / sizeof(uint32_t) > std::size_t{INT_MAX} + bins)
    throw std::runtime_error("its copies of the counters are too many for its 32-bit index");
}

trial cub_trial(const judge& check, std::size_t output_size, const cub_call& call) {
  const auto output = spoilt_output(output_size);
  const auto run = [launch = launcher(call, output)] {
    launch();
    check_cuda(cudaDeviceSynchronize());
  };
  return {run, [=] {
            outcome result{std::vector<uint32_t>(output_size)};
            check_cuda(cudaMemcpy(result.values.data(), output.get(),
                                  output_size * sizeof(uint32_t), cudaMemcpyDeviceToHost));
            return check(result);
          }};
}

trial cub_trial_to_host(const judge& check, std::size_t output_size, const cub_call& call) {
  const auto output = spoilt_output(output_size);
  const std::size_t bytes = output_size * sizeof(uint32_t);
  uint32_t* pinned = nullptr;
  check_cuda(cudaMallocHost(&pinned, bytes));
  const std::shared_ptr<uint32_t> host(pinned, [](uint32_t* memory) { cudaFreeHost(memory); });
  const auto run = [=, launch = launcher(call, output)] {
    launch();
    check_cuda(cudaMemcpy(host.get(), output.get(), bytes, cudaMemcpyDeviceToHost));
  };
  return {run, [=] {
            return check(outcome{std::vector<uint32_t>(host.get(), host.get() + output_size)});
          }};
}

}  // namespace histocl::bench
