#include "daemon/guests/engine/kernel/process.hpp"

#include <fcntl.h>

namespace gloam::guest_engine {

int Descriptors::add(Entry entry, int least) {
  require(least >= 0, EINVAL);
  while (entries_.contains(least)) {
    ++least;
  }
  require(least < most, EMFILE);
  entries_[least] = std::move(entry);
  return least;
}

void Descriptors::replace(int number, Entry entry) {
  require(number >= 0 && number < most, EBADF);
  entries_[number] = std::move(entry);
}

Descriptors::Entry& Descriptors::entry(int number) {
  const auto found = entries_.find(number);
  require(found != entries_.end(), EBADF);
  return found->second;
}

void Descriptors::close_for_exec() {
  std::erase_if(entries_, [](const auto& entry) { return entry.second.closes_on_exec; });
}

std::string Process::path_at(int folder, const std::string& path) {
  return FileTree::resolved(
      folder == AT_FDCWD || path.starts_with('/') ? working_folder : descriptors[folder].path,
      path);
}

}  // namespace gloam::guest_engine
