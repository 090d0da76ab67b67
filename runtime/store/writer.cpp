#include "runtime/store/writer.hpp"

#include <SQLiteCpp/Database.h>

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

bool Writer::flush(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  return changed_.wait_for(lock, patience, [&] { return queue_.empty(); });
}

std::vector<Entry> Writer::unsaved() {
  const std::scoped_lock lock(mutex_);
  return queue_;
}

void Writer::work(const std::stop_token& stop) {
  study_.sql().setBusyTimeout(1000);  // ms; a longer lock is trouble.
  int saved = 0;
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !queue_.empty(); }) && !stop.stop_requested()) {
    const std::vector<Entry> batch = queue_;
    lock.unlock();
    try {
      add_entries(study_, session_, schedule_, batch);
    } catch (const SQLite::Exception& error) {
      inbox_.post({Event::Kind::Trouble, error.what()});
      std::this_thread::sleep_for(250ms);
      lock.lock();
      continue;
    }
    saved += static_cast<int>(batch.size());
    inbox_.post({.kind = Event::Kind::Saved, .number = saved});
    lock.lock();
    queue_.erase(queue_.begin(), queue_.begin() + std::ssize(batch));
    changed_.notify_all();
  }
}

}  // namespace proust
