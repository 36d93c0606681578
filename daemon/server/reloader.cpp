#include "daemon/server/reloader.hpp"

#include <systemd/sd-daemon.h>

#include <csignal>

#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/text.hpp"

namespace gloam::daemon {

Reloader::Reloader(Loop& loop, Task reload)
    : reload_(std::move(reload)), thread_(std::bind_front(&Reloader::run, this)) {
  loop.on_signals({SIGHUP}, [this] {
    const std::lock_guard lock(mutex_);
    is_asked_ = true;
    asked_.notify_one();
  });
}

void Reloader::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (asked_.wait(lock, stop, [this] { return std::exchange(is_asked_, false); })) {
    lock.unlock();
    try {
      reload_();
      log_info("reloaded the settings");
      sd_notify(0, "STATUS=");
    } catch (const std::exception& error) {
      const std::string complaint = "nothing was reloaded: " + one_line(error.what());
      log_warning(complaint);
      sd_notify(0, ("STATUS=" + complaint).c_str());
    }
    lock.lock();
  }
}

}  // namespace gloam::daemon
