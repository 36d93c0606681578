#include "daemon/base/system/confinement.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace gloam::daemon {

SystemCallFilter::SystemCallFilter()
    : rules_(seccomp_init(SCMP_ACT_ERRNO(EPERM)), seccomp_release) {}

void SystemCallFilter::allow(int call, std::initializer_list<scmp_arg_cmp> conditions) {
  if (seccomp_rule_add_array(rules_.get(), SCMP_ACT_ALLOW, call, conditions.size(),
                             conditions.begin()) != 0) {
    throw std::runtime_error("cannot build the seccomp filter");
  }
}

void SystemCallFilter::hide(int call) {
  if (seccomp_rule_add(rules_.get(), SCMP_ACT_ERRNO(ENOSYS), call, 0) != 0) {
    throw std::runtime_error("cannot build the seccomp filter");
  }
}

std::vector<sock_filter> SystemCallFilter::program() const {
  const std::string action = "cannot build the seccomp filter";
  const Descriptor memory(checked(memfd_create("filter", MFD_CLOEXEC), action));
  checked(seccomp_export_bpf(rules_.get(), memory.get()), action);
  checked(lseek(memory.get(), 0, SEEK_SET), action);
  const std::string bytes = read_all(memory.get(), BPF_MAXINSNS * sizeof(sock_filter), action);
  std::vector<sock_filter> program(bytes.size() / sizeof(sock_filter));
  std::memcpy(program.data(), bytes.data(), bytes.size());
  return program;
}

scmp_arg_cmp argument_is(unsigned index, scmp_datum_t value) {
  return {.arg = index, .op = SCMP_CMP_EQ, .datum_a = value};
}

scmp_arg_cmp argument_lacks(unsigned index, scmp_datum_t bits) {
  return {.arg = index, .op = SCMP_CMP_MASKED_EQ, .datum_a = bits};
}

Descriptor readable_folders(std::initializer_list<const char*> folders) {
  // These are all the rights of Landlock's first version. The filter blocks the later ones.
  const landlock_ruleset_attr all_rights{(LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1};
  Descriptor rules(
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &all_rights, sizeof all_rights, 0)));
  for (const char* const path : folders) {
    const Descriptor folder(open(path, O_PATH | O_DIRECTORY | O_CLOEXEC));
    if (rules && folder) {
      const landlock_path_beneath_attr rule{
          .allowed_access = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
          .parent_fd = folder.get()};
      checked(syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
              "cannot build the Landlock rules");
    }
  }
  return rules;
}

bool impose_filter(const std::vector<sock_filter>& program) {
  const sock_fprog filter{.len = static_cast<unsigned short>(program.size()),
                          .filter = const_cast<sock_filter*>(program.data())};
  return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &filter) == 0;
}

bool impose_folders(const Descriptor& rules) {
  return !rules || syscall(SYS_landlock_restrict_self, rules.get(), 0) == 0;
}

bool impose_limit(decltype(RLIMIT_AS) resource, rlim_t most) {
  rlimit bounds{};
  getrlimit(resource, &bounds);
  bounds.rlim_cur = bounds.rlim_max = std::min(most, bounds.rlim_max);
  return setrlimit(resource, &bounds) == 0;
}

}  // namespace gloam::daemon
