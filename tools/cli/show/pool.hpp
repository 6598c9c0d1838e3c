#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include <cli/show/report.hpp>

namespace histocl::cli::show {

/// The value of several bins that are drawn as one: what one wide bin would have held.
class pool {
 public:
  struct bin {
    double value, count;
    /// Of the weights, for a variance.
    double sum;
    /// For a density.
    double volume;
  };

  explicit pool(measure kind) : kind_(kind) {}

  void add(const bin& next) {
    if (next.count == 0 && kind_ != measure::cumulative) return;
    const bool is_first = count_ == 0;
    const double share = next.count / (count_ + next.count);
    switch (kind_) {
      case measure::mean:
        value_ = is_first ? next.value : std::lerp(value_, next.value, share);
        break;
      case measure::variance: {
        const double gap = next.sum / next.count - mean_;
        value_ = std::lerp(value_, next.value, share) + share * (1 - share) * gap * gap;
        mean_ += share * gap;
        break;
      }
      case measure::minimum:
        value_ = is_first ? next.value : std::fmin(value_, next.value);
        break;
      case measure::maximum:
        value_ = is_first ? next.value : std::fmax(value_, next.value);
        break;
      case measure::cumulative:
        value_ = std::max(value_, next.value);
        break;
      case measure::density:
        if (std::isfinite(next.volume)) value_ += next.value * next.volume;
        break;
      default:
        value_ += next.value;
    }
    count_ += next.count;
  }

  bool is_empty() const { return count_ == 0 && value_ == 0; }

  /// `area` is that of the cell, in the units of the axes that are drawn.
  double value(double area) const {
    const bool needs_samples = kind_ >= measure::mean && kind_ <= measure::maximum;
    if (is_empty()) return needs_samples ? std::numeric_limits<double>::quiet_NaN() : 0;
    return kind_ == measure::density ? value_ / area : value_;
  }

 private:
  measure kind_;
  double value_ = 0, count_ = 0, mean_ = 0;
};

}  // namespace histocl::cli::show
