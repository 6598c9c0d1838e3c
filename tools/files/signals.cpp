#include <files/signals.hpp>

#include <atomic>
#include <csignal>
#include <string_view>

#include <histocl/detail/support.hpp>
#include <histocl/error.hpp>

namespace histocl::files {
namespace {

// These two lists are never freed, since a signal may come at any time.

struct doomed_file {
  std::string path;
  const doomed_file* next;
};

struct mapped_input {
  int descriptor;
  file_state before;
  std::string complaint;
  const mapped_input* next;
};

std::atomic<const doomed_file*> doomed_files = nullptr;
std::atomic<const mapped_input*> mapped_inputs = nullptr;
/// Standard error itself may be closed to the compiler's chatter by then.
std::atomic<int> complaints = -1;

// NOLINTBEGIN(bugprone-signal-handler)
void remove_doomed_files() {
  for (const doomed_file* file = doomed_files; file != nullptr; file = file->next) {
    unlink(file->path.c_str());
  }
}

void remove_files_and_end(int signal) {
  remove_doomed_files();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

const mapped_input* rewritten_input() {
  const mapped_input* input = mapped_inputs;
  while (input != nullptr && !was_rewritten(input->descriptor, input->before)) input = input->next;
  return input;
}

#ifdef SIGBUS
void end_on_lost_page(int signal) {
  const mapped_input* const input = rewritten_input();
  if (input == nullptr) return remove_files_and_end(signal);
  // Several threads may meet the end at once.
  static std::atomic_flag is_ending;
  while (is_ending.test_and_set()) pause();
  remove_doomed_files();
  for (const std::string_view part :
       std::initializer_list<std::string_view>{"histocl: ", input->complaint, "\n"}) {
    if (write(complaints, part.data(), part.size()) < 0) break;
  }
  _exit(2);
}
#endif
// NOLINTEND(bugprone-signal-handler)

}  // namespace

void remove_if_interrupted(const std::string& temporary) {
  doomed_files = new doomed_file{temporary, doomed_files};
#ifdef _WIN32
  constexpr std::array endings = {SIGBREAK, SIGINT, SIGTERM};
#else
  constexpr std::array endings = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
#endif
  for (const int signal : endings) {
    if (std::signal(signal, remove_files_and_end) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

bool was_rewritten(int descriptor, const file_state& before) {
  if (!before.is_plain) return false;
  const file_state now = state_of_file(descriptor);
  return now.is_plain && (now.size < before.size ||
                          (now.size == before.size && now.time_written != before.time_written));
}

void watch_mapped_input(int descriptor, const file_state& before, const std::string& name) {
  if (complaints < 0) complaints = dup(standard_error);
  mapped_inputs = new mapped_input{dup(descriptor), before,
                                   detail::concat(name, ": ", rewritten_message), mapped_inputs};
  keep_watching_mapped_inputs();
}

void keep_watching_mapped_inputs() {
#ifdef SIGBUS
  if (mapped_inputs != nullptr) std::signal(SIGBUS, end_on_lost_page);
#endif
}

void require_mapped_inputs_intact() {
  if (const mapped_input* const input = rewritten_input()) throw argument_error(input->complaint);
}

}  // namespace histocl::files
