#pragma once

#include <linux/filter.h>
#include <seccomp.h>
#include <sys/resource.h>

#include <initializer_list>
#include <memory>
#include <vector>

#include "daemon/base/system/descriptor.hpp"

namespace gloam::daemon {

// The parts of a sandbox. A parent prepares them once, and each child imposes them on itself.

/// Builds a seccomp filter. Calls that it does not allow fail with EPERM and do not kill, so that a
/// later C library may try them.
class SystemCallFilter {
 public:
  SystemCallFilter();

  void allow(int call, std::initializer_list<scmp_arg_cmp> conditions = {});
  /// The call fails as if the kernel lacked it, so that the C library uses an older one.
  void hide(int call);
  std::vector<sock_filter> program() const;

 private:
  std::unique_ptr<void, decltype(&seccomp_release)> rules_;
};

scmp_arg_cmp argument_is(unsigned index, scmp_datum_t value);
scmp_arg_cmp argument_lacks(unsigned index, scmp_datum_t bits);

/// Returns Landlock rules for the folders, or no descriptor if the kernel lacks Landlock.
Descriptor readable_folders(std::initializer_list<const char*> folders);

// These three make only system calls, and return false with errno set if they fail.

bool impose_filter(const std::vector<sock_filter>& program);
bool impose_folders(const Descriptor& rules);
bool impose_limit(decltype(RLIMIT_AS) resource, rlim_t most);

}  // namespace gloam::daemon
