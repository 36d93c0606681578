#pragma once

#include <functional>
#include <memory>

#include "tests/chaos/run/bot.hpp"

namespace gloam::chaos {

using Bots = std::vector<std::unique_ptr<Bot>>;

/// A fault that lasts as long as this object.
class Injection {
 public:
  explicit Injection(std::function<void()> heal) : heal_(std::move(heal)) {}
  Injection(const Injection&) = delete;
  Injection& operator=(const Injection&) = delete;
  ~Injection() { heal_(); }

 private:
  std::function<void()> heal_;
};

/// A failover must not overlap such a fault, during which its tool would not promote a standby.
bool disturbs_database(FaultKind kind);

/// Returns null if the fault has no victim just now. Only the deployment's processes and their
/// children are signalled.
std::unique_ptr<Injection> inject(const Fault& fault, Deployment& deployment, Bots& bots);

}  // namespace gloam::chaos
