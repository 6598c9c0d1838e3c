#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace histocl::detail {

/// Threads that stay from one job to the next. Starting them anew for each chunk of a stream would
/// take nearly as long as copying it.
class thread_team {
 public:
  thread_team() = default;
  thread_team(const thread_team&) = delete;
  thread_team& operator=(const thread_team&) = delete;

  ~thread_team() {
    {
      const std::scoped_lock lock(mutex_);
      is_over_ = true;
    }
    changed_.notify_all();
    for (std::thread& each : helpers_) each.join();
  }

  /// Runs `job(0)` on this thread and the others up to `job(count - 1)` beside it. Once all have
  /// ended, it throws what the first to fail has thrown.
  void run(std::size_t count, const std::function<void(std::size_t)>& job) {
    while (helpers_.size() + 1 < count) helpers_.emplace_back([this] { help(); });
    std::deque<task> tasks;
    std::vector<std::future<void>> results(count);
    for (std::size_t k = 0; k < count; ++k)
      results[k] = tasks.emplace_back([&job, k] { job(k); }).get_future();
    task own = take_from(tasks);
    {
      const std::scoped_lock lock(mutex_);
      waiting_.swap(tasks);
    }
    changed_.notify_all();
    own();
    for (const std::future<void>& each : results) each.wait();
    for (std::future<void>& each : results) each.get();
  }

 private:
  using task = std::packaged_task<void()>;

  static task take_from(std::deque<task>& tasks) {
    task first = std::move(tasks.front());
    tasks.pop_front();
    return first;
  }

  void help() {
    while (true) {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [&] { return is_over_ || !waiting_.empty(); });
      if (is_over_) return;
      task next = take_from(waiting_);
      lock.unlock();
      next();
    }
  }

  std::vector<std::thread> helpers_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<task> waiting_;
  bool is_over_ = false;
};

}  // namespace histocl::detail
