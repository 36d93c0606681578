#include "daemon/guests/mirror/folder_walk.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/statvfs.h>

#include <algorithm>
#include <cerrno>
#include <memory>

namespace gloam::daemon {
namespace {

constexpr int deepest_folder = 16;
constexpr const char* reading_players_files = "cannot read a guest game's files";

Descriptor open_step(int folder, const char* name, int flags = 0) {
  Descriptor opened(openat(folder, name, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | flags));
  if (!opened) {
    throw_if_machine_failed(reading_players_files);
  }
  return opened;
}

void give_back_permissions(int folder, const char* name, const struct stat& status) {
  const mode_t needed = S_ISDIR(status.st_mode) ? S_IRWXU : S_IRUSR | S_IWUSR;
  if (!S_ISLNK(status.st_mode) && (status.st_mode & needed) != needed) {
    fchmodat(folder, name, needed, AT_SYMLINK_NOFOLLOW);
  }
}

// The walk uses descriptors, so that a folder cannot be swapped for a link meanwhile.
bool walk_inside(int parent, const char* name, const std::string& prefix, int depth,
                 const EntryVisitor& visit) {
  Descriptor opened = open_step(parent, name, O_DIRECTORY);
  if (!opened || depth > deepest_folder) {
    return !opened && errno != EACCES;
  }
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(fdopendir(opened.get()), closedir);
  if (!folder) {
    throw_errno(reading_players_files);
  }
  const int number = opened.release();
  const auto next = [&] {
    errno = 0;
    const dirent* const entry = readdir(folder.get());
    if (entry == nullptr && errno != 0) {
      throw_if_machine_failed(reading_players_files);
    }
    return entry;
  };
  while (const dirent* const entry = next()) {
    const std::string child = entry->d_name;
    struct stat status {};
    if (child == "." || child == "..") {
      continue;
    }
    if (fstatat(number, child.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) {
      throw_if_machine_failed(reading_players_files);
      if (errno == EACCES) {
        return false;
      }
      continue;
    }
    give_back_permissions(number, child.c_str(), status);
    const WalkStep step = visit(prefix + child, status);
    if (step == WalkStep::stop ||
        (step == WalkStep::go_on && S_ISDIR(status.st_mode) &&
         !walk_inside(number, child.c_str(), prefix + child + '/', depth + 1, visit))) {
      return false;
    }
  }
  return true;
}

}  // namespace

void throw_if_machine_failed(const char* action) {
  for (const int cause : {ENOENT, ENOTDIR, EISDIR, ELOOP, EACCES, EEXIST, ENOTEMPTY, ENXIO,
                          ENAMETOOLONG, EBUSY, EXDEV, EAGAIN}) {
    if (errno == cause) {
      return;
    }
  }
  throw_errno(action);
}

Descriptor open_below(int folder, std::string_view path) {
  Descriptor file = open_step(folder, ".");
  while (file && !path.empty()) {
    const std::string step(path.substr(0, path.find('/')));
    path.remove_prefix(std::min(path.size(), step.size() + 1));
    file = step == ".." ? Descriptor() : open_step(file.get(), step.c_str());
  }
  return file;
}

Descriptor open_folder(const std::string& path) {
  chmod(path.c_str(), S_IRWXU);
  Descriptor folder(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_DIRECTORY));
  if (!folder && errno != ENOENT) {
    throw_errno("cannot read " + path);
  }
  return folder;
}

bool walk_below(int folder, const EntryVisitor& visit) {
  struct stat status {};
  checked(fstat(folder, &status), reading_players_files);
  if ((status.st_mode & S_IRWXU) != S_IRWXU) {
    fchmod(folder, S_IRWXU);
  }
  return walk_inside(folder, ".", "", 0, visit);
}

std::int64_t free_bytes_at(int folder) {
  struct statvfs disk {};
  checked(fstatvfs(folder, &disk), "cannot measure the disk");
  const std::uint64_t bytes = disk.f_bavail * disk.f_frsize;
  const bool counts_inodes = disk.f_files != 0 && disk.f_favail < bytes / 16384;
  return static_cast<std::int64_t>(counts_inodes ? disk.f_favail * 16384 : bytes);
}

}  // namespace gloam::daemon
