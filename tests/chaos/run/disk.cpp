#include "tests/chaos/run/disk.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sched.h>
#include <sys/mount.h>
#include <unistd.h>

#include <filesystem>

#include "daemon/base/system/descriptor.hpp"
#include "daemon/base/system/files.hpp"

namespace gloam::chaos {
namespace {

void enter_mount_namespace() {
  const std::string action = "cannot have a mount namespace";
  const uid_t user = geteuid();
  const gid_t group = getegid();
  daemon::checked(unshare(CLONE_NEWNS | (user == 0 ? 0 : CLONE_NEWUSER)), action);
  if (user != 0) {
    daemon::write_file("/proc/self/setgroups", "deny");
    daemon::write_file("/proc/self/uid_map", fmt::format("{0} {0} 1", user));
    daemon::write_file("/proc/self/gid_map", fmt::format("{0} {0} 1", group));
  }
  daemon::checked(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), action);
}

}  // namespace

Disk::Disk(std::string folder) : folder_(std::move(folder)) {
  std::filesystem::create_directory(folder_);
  permissions(folder_, std::filesystem::perms::all);
  try {
    enter_mount_namespace();
    daemon::checked(mount("chaos", folder_.c_str(), "tmpfs", 0, "size=400m,mode=0777"),
                    "cannot mount a tmpfs");
  } catch (const std::system_error& error) {
    refusal_ = error.what();
  }
}

Disk::~Disk() {
  if (can_be_filled()) {
    umount2(folder_.c_str(), MNT_DETACH);
  }
}

void Disk::fill() const {
  if (!can_be_filled()) {
    throw std::logic_error("only a disk of the run's own may be filled");
  }
  const std::string path = folder_ + "/ballast";
  const daemon::Descriptor ballast(daemon::checked(
      open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600), "cannot make " + path));
  for (off_t step = off_t{16} << 20; step >= 4096; step /= 4) {
    while (fallocate(ballast.get(), 0, lseek(ballast.get(), 0, SEEK_END), step) == 0) {
    }
  }
}

void Disk::make_room() const { unlink((folder_ + "/ballast").c_str()); }

}  // namespace gloam::chaos
