#pragma once

#include <algorithm>
#include <iostream>
#include <mutex>
#include <string>
#include <vector>

#include <cli/show/show.hpp>

namespace histocl::cli {

/// What a run has to say beside its result. It waits for the end, as a failure gets one line alone.
class note_list {
 public:
  void add(const std::string& note) {
    const std::scoped_lock lock(mutex_);
    if (!note.empty() && std::ranges::count(notes_, note) == 0) notes_.push_back(note);
  }

  void print() const {
    for (const std::string& note : notes_)
      std::cerr << "histocl: " << show::printable(note) << '\n';
  }

 private:
  std::mutex mutex_;
  std::vector<std::string> notes_;
};

inline note_list notes;

}  // namespace histocl::cli
