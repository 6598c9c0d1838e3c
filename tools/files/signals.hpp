#pragma once

// A run that a signal ends must leave no file behind, and say why if an input is to blame.

#include <string>

#include <files/system.hpp>

namespace histocl::files {

/// A long run that is interrupted must not leave gigabytes in a hidden file.
void remove_if_interrupted(const std::string& temporary);

/// Whether a file has lost or replaced any of what it held. One that has only grown has not.
bool was_rewritten(int descriptor, const file_state& before);

inline constexpr const char* rewritten_message = "it was cut short or rewritten while it was read";

/// Reading a mapped file past its new end raises SIGBUS, which from now on ends the run as any bad
/// input does. Windows has no such signal, and lets nobody shorten a mapped file.
void watch_mapped_input(int descriptor, const file_state& before, const std::string& name);

/// Takes SIGBUS back from a driver that has put in a handler of its own.
void keep_watching_mapped_inputs();

/// For the changes that raise no signal.
void require_mapped_inputs_intact();

}  // namespace histocl::files
