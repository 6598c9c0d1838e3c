#include <tune/testbed.hpp>

#include <algorithm>

#include <histocl/detail/tuning/resolver.hpp>

namespace histocl::tune {

testbed::testbed(const compute::device& device, const runtime_options& options, planner plan)
    : planner_(std::move(plan)),
      context_(device),
      queue_(context_, device),
      // With no entries, a candidate's keys go straight over the computed defaults.
      runtime_(detail::described_runtime(
          queue_, detail::limits_of(runtime(queue_, options)),
          {.on_build =
               [this, on_build = options.on_build](std::string_view source) {
                 if (!may_build_) throw error("it needs a new program");
                 if (on_build) on_build(source);
               }})),
      validator_(runtime_, queue_) {}

std::size_t testbed::large_bytes() const {
  constexpr std::uint64_t least = 64 << 20, most = 256 << 20;
  const compute::device& device = runtime_.device();
  const auto cache = device.get_info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
  // GPUs report a cache that is nearer than the one that counts.
  const std::uint64_t wanted =
      detail::limits_of(runtime_).is_cpu ? std::clamp<std::uint64_t>(2 * cache, least, most) : most;
  return std::min<std::uint64_t>(wanted, device.global_memory_size() / 32);
}

std::vector<workload> testbed::standard_workloads() const {
  const detail::device_limits limits =
      detail::resolver("accept_loop_limit=on", detail::limits_of(runtime_)).limits();
  return tune::standard_workloads(large_bytes(), limits.is_cpu,
                                  limits.has_fp64 && limits.has_atomics64);
}

const sample_set& testbed::samples_of(const workload& work, const trial& input) {
  if (input.samples == "input") return input_.value();
  const std::pair key(input.samples, size_of(work.type));
  if (!generated_.contains(key)) generated_.emplace(key, generate_samples(key.first, key.second));
  return generated_.at(key);
}

void testbed::start_reference(const workload& work, const trial& input) {
  auto& known = references_[{work.name, to_string(input)}];
  if (known.valid()) return;
  known = std::async(std::launch::async, reference_of, work.kind,
                     std::cref(samples_of(work, input)), input);
}

void testbed::start_references(const workload& work) {
  for (const trial& input : trials_of(work)) {
    if (input.role != trial_role::band_end) start_reference(work, input);
  }
}

const std::vector<fingerprint>& testbed::reference(const workload& work, const trial& input) {
  start_reference(work, input);
  for (const auto& [name, each] : references_) each.wait();
  return references_.at({work.name, to_string(input)}).get();
}

view testbed::upload_repeated(const sample_set& samples, std::size_t items) {
  view repeated = allocate(runtime_, samples.type, items);
  const compute::buffer& buffer = repeated.buffer();
  const std::size_t bytes = items * size_of(samples.type);
  std::size_t filled = std::min(samples.bytes.size(), bytes);
  queue_.enqueue_write_buffer(buffer, 0, filled, samples.bytes.data());
  for (; filled < bytes; filled *= 2)
    queue_.enqueue_copy_buffer(buffer, buffer, 0, filled, std::min(filled, bytes - filled));
  return repeated;
}

std::optional<any_plan> testbed::plan_without_building(const plan_request& request) {
  may_build_ = false;
  std::optional<any_plan> made;
  try {
    made = plan(request);
  } catch (const error&) {
    made.reset();
  }
  may_build_ = true;
  return made;
}

}  // namespace histocl::tune
