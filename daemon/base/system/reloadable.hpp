#pragma once

#include <atomic>
#include <list>
#include <utility>

namespace gloam::daemon {

/// A value that one thread replaces while others read it. Every version is kept, so a reference
/// stays good for as long as this does. That suits what an operator changes now and then.
template <typename Value>
class Reloadable {
 public:
  explicit Reloadable(Value first = {}) { replace(std::move(first)); }

  void replace(Value next) { current_ = &versions_.emplace_back(std::move(next)); }

  const Value& operator*() const { return *current_; }
  const Value* operator->() const { return current_; }

 private:
  std::list<Value> versions_;
  std::atomic<const Value*> current_ = nullptr;
};

}  // namespace gloam::daemon
