#pragma once

// Draws the tank as SVG, with the particles coloured by speed, and the histogram of their speeds.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <iomanip>
#include <ostream>
#include <vector>

#include "simulation.hpp"

inline constexpr float highest_speed = 36;
inline constexpr std::array colours = {"#1f3b73", "#24589b", "#2a7ab9", "#3aa0c4", "#63c1b8",
                                       "#a5d68f", "#ecd461", "#f4a340", "#e8642c"};

inline const char* colour_of(double share) {
  return colours[std::min(static_cast<std::size_t>(share * colours.size()), colours.size() - 1)];
}

inline void draw_particles(std::ostream& out, const std::vector<particle>& particles) {
  for (const char* colour : colours) {
    // A line of no length with round ends is the shortest way to write a disc.
    out << "<path stroke-linecap='round' stroke='" << colour << "' d='";
    for (const particle& each : particles) {
      if (colour_of(std::hypot(each.speed_x, each.speed_y) / highest_speed) == colour)
        out << 'M' << each.x << ' ' << tank_height - each.y << "h0";
    }
    out << "'/>\n";
  }
}

inline void draw_speeds(std::ostream& out, const std::vector<std::uint64_t>& counts) {
  constexpr double left = 6, base = 20, width = 45, height = 14;
  const auto most = static_cast<double>(std::ranges::max(counts));
  const auto bins = static_cast<double>(counts.size());
  for (std::size_t bin = 0; bin < counts.size(); ++bin) {
    const double middle = (static_cast<double>(bin) + 0.5) / bins;
    out << "<path stroke-width='" << 0.8 * width / bins << "' stroke='" << colour_of(middle)
        << "' d='M" << left + middle * width << ' ' << base << "v-"
        << height * static_cast<double>(counts[bin]) / most << "'/>\n";
  }
  out << "<text x='" << left << "' y='" << base + 4
      << "' font-family='sans-serif' font-size='2.8' fill='#444'>particles by speed</text>\n";
}

inline void draw(std::ostream& out, const std::vector<particle>& particles,
                 const std::vector<std::uint64_t>& speed_counts) {
  out << std::fixed << std::setprecision(1) << "<svg xmlns='http://www.w3.org/2000/svg' width='"
      << 4 * tank_width << "' viewBox='0 0 " << tank_width << ' ' << tank_height << "'>\n"
      << "<rect width='100%' height='100%' fill='#f6f8fa'/>\n";
  draw_particles(out, particles);
  draw_speeds(out, speed_counts);
  out << "</svg>\n";
}
