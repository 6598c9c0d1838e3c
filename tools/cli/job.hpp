#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <cli/axes/request.hpp>
#include <cli/data/inputs.hpp>
#include <cli/options.hpp>
#include <cli/progress_bar.hpp>
#include <cli/quiet_stderr.hpp>
#include <files/write.hpp>
#include <histocl/histocl.hpp>

namespace histocl::cli {

/// One command's inputs, its devices and the files that it will write.
class job {
 public:
  explicit job(const options& given);

  const options& given() const { return given_; }
  const inputs& data() const { return data_; }
  const std::vector<axis_request>& axis_requests() const { return axis_requests_; }
  const std::vector<device_queue>& devices() const { return devices_; }
  const runtime& owner() const { return devices_.front().owner; }
  cl_command_queue queue() const { return devices_.front().queue.get(); }
  files::pending_files& outputs() { return outputs_; }

  /// Shows how far `activity` has come, and hands back the memory of what has been read.
  files::progress progress(std::string_view activity);
  /// The options of a library call, with that progress unless `activity` is empty.
  call_options call(std::string_view activity = {});

  /// The first run compiles, so --time takes a second.
  template <class Work>
  std::invoke_result_t<Work> timed(std::string_view what, const Work& work) {
    auto result = work();
    if (given_.time) {
      const auto start = std::chrono::steady_clock::now();
      work();
      timed_work_ = what;
      time_taken_ += std::chrono::steady_clock::now() - start;
    }
    return result;
  }

  /// Prints the result and moves the files into place.
  void finish(const std::string& printed);

 private:
  const options& given_;
  histocl::policy policy_;
  progress_bar bar_;
  inputs data_;
  std::vector<axis_request> axis_requests_;
  std::vector<device_queue> devices_;
  files::pending_files outputs_;
  std::optional<quiet_stderr> quiet_;
  std::string timed_work_;
  std::chrono::duration<double, std::milli> time_taken_{0};
};

}  // namespace histocl::cli
