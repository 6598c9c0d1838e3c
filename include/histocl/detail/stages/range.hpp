#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include <histocl/detail/axis/keys.hpp>
#include <histocl/detail/stages/stage.hpp>

namespace histocl::detail {

/// Finds the keys of each coordinate's lowest and highest finite value, in several parts of the
/// input.
class range_stage {
 public:
  explicit range_stage(const planning& plan)
      : launch_(choose_count_if(plan.policy, workload_of(plan.data))),
        coordinates_(plan.data.channels * plan.data.dimensions()) {
    const dataset_state& data = plan.data;
    std::uint32_t lanes = 1;
    if (data.is_table() && !launch_.per_core) {
      const auto channels = static_cast<std::uint32_t>(data.channels);
      if (has_interleaved_channels(data))
        lanes = (std::min)({std::bit_ceil(channels), 32U, launch_.work_group_size});
      bands_ = divide_up(channels, lanes);
    }
    if (!launch_.per_core)
      plan.policy.require_local_memory("count_if", std::uint64_t{16} * launch_.work_group_size);
    launch_.max_groups = (std::max)(static_cast<std::uint32_t>(launch_.max_groups / bands_), 1U);
    parts_ = launch_.groups_for(plan.max_items * lanes);

    std::vector<std::string> entries;
    for (const item_field& field : coordinate_fields(data)) {
      const key_space keys(data.source_of(field.values).type);
      entries.push_back(concat(field.name, ", ", entries.size(), ", ", keys.key_type(),
                               ", histocl_key_of_", keys.value_type(), ", ", keys.nearest_finite(0),
                               "ul, ", keys.nearest_finite(keys.max_key()), "ul"));
    }
    program_builder builder = plan.start_program();
    if (!launch_.per_core) builder.set("LANES", lanes);
    builder.set("COORDINATES", entries.size());
    builder.set_list("FOR_EACH_COORDINATE", entries);
    add_tile_loop(builder, data, launch_);
    find_ = program(plan.owner, std::move(builder),
                    launch_.per_core ? "range_per_core.cl" : "range.cl", launch_.work_group_size)
                .make_kernel("find_range");
  }

  /// The `uint64` keys that a call writes, as [part][coordinate][lowest, highest].
  std::size_t keys() const { return 2 * parts_ * coordinates_; }

  void enqueue(const running_call& call, const view& keys) {
    call.launch(find_, parts_ * bands_, keys);
  }

 private:
  launch_settings launch_;
  std::size_t coordinates_, parts_ = 1, bands_ = 1;
  kernel find_;
};

}  // namespace histocl::detail
