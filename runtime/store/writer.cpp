#include "runtime/store/writer.hpp"

#include <SQLiteCpp/Database.h>

#include <algorithm>
#include <utility>

namespace proust {

using namespace std::chrono_literals;

Writer::Writer(Study& study, SessionId session, const Schedule& schedule, Inbox& inbox)
    : study_(study),
      session_(session),
      schedule_(schedule),
      inbox_(inbox),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

void Writer::add(std::vector<Entry> entries) {
  if (entries.empty()) return;
  const std::scoped_lock lock(mutex_);
  std::ranges::move(entries, std::back_inserter(queue_));
  changed_.notify_all();
}

std::vector<Entry> Writer::finish(std::chrono::milliseconds patience) {
  {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, patience, [&] { return queue_.empty(); });
  }
  thread_.request_stop();
  thread_.join();
  return queue_;
}

void Writer::work(const std::stop_token& stop) {
  study_.sql().setBusyTimeout(1000);  // ms; a longer lock is trouble.
  int saved = 0;
  bool in_trouble = false;
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !queue_.empty(); }) && !stop.stop_requested()) {
    const std::vector<Entry> batch = queue_;
    lock.unlock();
    try {
      add_entries(study_, session_, schedule_, batch);
    } catch (const std::exception& error) {
      if (!std::exchange(in_trouble, true)) inbox_.post({Event::Kind::Trouble, error.what()});
      std::this_thread::sleep_for(250ms);
      lock.lock();
      continue;
    }
    const auto awaited = static_cast<int>(std::ranges::count_if(batch, is_awaited));
    if (std::exchange(in_trouble, false) || awaited > 0) {
      inbox_.post({.kind = Event::Kind::Saved, .number = saved += awaited});
    }
    lock.lock();
    queue_.erase(queue_.begin(), queue_.begin() + std::ssize(batch));
    changed_.notify_all();
  }
}

}  // namespace proust
