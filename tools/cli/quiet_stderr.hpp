#pragma once

#include <fcntl.h>
#include <unistd.h>

namespace histocl::cli {

/// Discards standard error while it lives. Drivers built on Clang print "1 error generated." there,
/// on top of the log that they return.
class quiet_stderr {
 public:
  quiet_stderr() : saved_(dup(STDERR_FILENO)) {
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
  }

  quiet_stderr(const quiet_stderr&) = delete;
  quiet_stderr& operator=(const quiet_stderr&) = delete;

  ~quiet_stderr() {
    dup2(saved_, STDERR_FILENO);
    close(saved_);
  }

 private:
  int saved_;
};

}  // namespace histocl::cli
