// Seeded random mixes of every feature, layout and policy. HISTOCL_SEEDS=FIRST-LAST runs others.

#include "support/lottery.hpp"
#include "support/scenario.hpp"

namespace {

class scenario_lottery : lottery {
 public:
  using lottery::lottery;

  scenario draw() {
    scenario drawn{.seed = static_cast<unsigned>(random())};
    drawn.width = one_of<std::size_t>({1, 64, 211, 211, 1000});
    drawn.height = one_of<std::size_t>({1, 3, 40, 40});
    drawn.layout = one_of({placed::apart, placed::interleaved, placed::interleaved, placed::planar,
                           placed::strided, placed::computed});
    drawn.is_region = chance(2);
    const bool is_one_view = drawn.layout == placed::interleaved || drawn.layout == placed::planar;
    drawn.channels =
        is_one_view ? one_of<std::size_t>({1, 2, 3, 4, 5, 37}) : one_of<std::size_t>({1, 1, 2});
    drawn.types = types(one_of<std::size_t>({1, 1, 1, 2, 3}));
    drawn.bins = drawn.types.size() == 1 ? one_of({1, 7, 100, drawn.channels > 4 ? 300 : 3000})
                                         : one_of({2, 5});
    drawn.has_own_axes = chance(2);
    drawn.is_masked = chance(3);
    drawn.has_predicate = chance(4);
    if (chance(2)) draw_weights(drawn);
    drawn.segments = one_of({batch::none, batch::none, batch::ragged, batch::rows});
    drawn.is_on_host = chance(4);
    drawn.policy = draw_policy(drawn);
    return drawn;
  }

 private:
  std::vector<hc::scalar_type> types(std::size_t count) {
    std::vector<hc::scalar_type> drawn(count);
    for (hc::scalar_type& type : drawn) {
      type = chance(4) ? hc::scalar_type::uint8
                       : hc::scalar_types.at(random() % hc::scalar_types.size());
    }
    return drawn;
  }

  void draw_weights(scenario& drawn) {
    drawn.weight_types = types(one_of<std::size_t>({1, 1, 2}));
    if (chance(3)) drawn.weight_types.assign(2, drawn.weight_types[0]);
    drawn.weighting.statistics = {hc::statistics.at(random() % 6), hc::statistics.at(random() % 6)};
    drawn.weighting.accumulation = one_of({hc::accumulation::automatic, hc::accumulation::float32,
                                           hc::accumulation::compensated, hc::accumulation::exact});
    if (chance(4)) drawn.weighting.output_type = hc::scalar_type::float32;
  }

  std::string draw_policy(const scenario& drawn) {
    hc::policy policy;
    const auto maybe = [&](const char* key, std::initializer_list<const char*> values) {
      if (chance(2)) policy.set(key, one_of(values));
    };
    policy.set("count.strategy", one_of({"per_core", "work_group", "work_group", "direct"}));
    policy.set("count.work_group_size", one_of({"8", "32", "64"}));
    maybe("count.groups_per_compute_unit", {"1", "5"});
    maybe("count.items_per_work_item", {"1", "6"});
    maybe("count.load_bytes", {"1", "4", "8"});
    maybe("count.load_pattern", {"blocked"});
    maybe("count.cache_hint", {"read_only", "streaming"});
    maybe("count.merge_runs", {"on", "off"});
    maybe("count.counters", {"global", "blended"});
    maybe("count.shares", {"stealing"});
    maybe("count.copies", {"1", "2"});
    maybe("count.slice_bins", {"50", "100"});
    maybe("count.cached_bins", {"2", "64"});
    maybe("zero_copy", {"off"});
    maybe("inline_ptx", {"off"});
    if (drawn.layout != placed::computed && chance(4)) policy.set("fp64", "off");
    if (!drawn.weight_types.empty() && chance(3)) policy.set("count.scratch_kib", 2048);
    return to_string(policy);
  }
};

}  // namespace

TEST_CASE_METHOD(on_device, "random combinations match the reference", "[combinations]") {
  const auto [first, last] = seeds_to_run(30);
  for (unsigned seed = first; seed <= last; ++seed) {
    CAPTURE(seed);
    check_scenario(*this, scenario_lottery(seed).draw());
  }
}
