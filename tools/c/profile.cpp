#include "handles.hpp"

struct histocl_profile {
  explicit histocl_profile(hc::call_profile read) : value(std::move(read)) {
    for (const hc::stage_time& each : value.stages) {
      stages.push_back({static_cast<std::uint64_t>(each.start.count()),
                        static_cast<std::uint64_t>(each.duration.count()), each.name.c_str()});
    }
  }

  hc::call_profile value;
  std::vector<histocl_stage_time> stages;
};

histocl_status histocl_plan_set_profiling(histocl_plan* plan, histocl_bool is_on) {
  return guarded([&] {
    std::visit([&](auto& each) { each.set_profiling(to_bool(is_on, "is_on")); },
               value_of(plan, "plan"));
  });
}

histocl_status histocl_plan_last_profile(const histocl_plan* plan, histocl_profile** profile) {
  return create(profile, [&] {
    return std::visit([](const auto& each) { return each.last_profile(); }, value_of(plan, "plan"));
  });
}

void histocl_profile_release(histocl_profile* profile) { delete profile; }

histocl_status histocl_profile_describe(const histocl_profile* profile,
                                        histocl_profile_info* info) {
  return guarded([&] {
    const hc::call_profile& value = value_of(profile, "profile");
    write_info(info, {.struct_size = 0,
                      .stages = profile->stages.data(),
                      .stage_count = profile->stages.size(),
                      .device_nanoseconds = static_cast<std::uint64_t>(value.device_time.count())});
  });
}
