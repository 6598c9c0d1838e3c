#pragma once

#include <files/system.hpp>

namespace histocl::cli {

/// Discards standard error while it lives. Drivers built on Clang print "1 error generated." there,
/// on top of the log that they return.
class quiet_stderr {
 public:
  quiet_stderr() : saved_(dup(files::standard_error)) {
    const int nowhere = open(files::null_device(), O_WRONLY);
    dup2(nowhere, files::standard_error);
    close(nowhere);
  }

  quiet_stderr(const quiet_stderr&) = delete;
  quiet_stderr& operator=(const quiet_stderr&) = delete;

  ~quiet_stderr() {
    dup2(saved_, files::standard_error);
    close(saved_);
  }

 private:
  int saved_;
};

}  // namespace histocl::cli
