#include "daemon/guests/folders/players_files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <vector>

#include "daemon/base/system/files.hpp"
#include "daemon/guests/mirror/folder_walk.hpp"
#include "daemon/guests/mirror/mirrored_folder.hpp"

namespace gloam::daemon {
namespace {

namespace fs = std::filesystem;

/// A missing folder counts as empty.
bool walk_folder(const fs::path& root, const EntryVisitor& visit) {
  const Descriptor folder = open_folder(root);
  return !folder || walk_below(folder.get(), visit);
}

// Nested folders are moved up to the top, so that any depth of nesting can be removed.
void empty_folder(const fs::path& top) {
  chmod(top.c_str(), S_IRWXU);
  std::vector<fs::path> pending(fs::directory_iterator(top), {});
  for (int moved = 0; !pending.empty();) {
    const fs::path path = std::move(pending.back());
    pending.pop_back();
    if (is_directory(symlink_status(path))) {
      chmod(path.c_str(), S_IRWXU);
      for (const fs::path& inner : std::vector<fs::path>(fs::directory_iterator(path), {})) {
        if (!is_directory(symlink_status(inner))) {
          fs::remove(inner);
          continue;
        }
        do {
          ++moved;
        } while (exists(symlink_status(top / std::to_string(moved))));
        chmod(inner.c_str(), S_IRWXU);
        fs::rename(inner, pending.emplace_back(top / std::to_string(moved)));
      }
    }
    fs::remove(path);
  }
}

}  // namespace

std::optional<FilePart> read_below(const fs::path& root, const fs::path& relative,
                                   std::int64_t offset, std::size_t most_bytes) {
  const Descriptor folder = open_folder(root);
  const Descriptor file = folder ? open_below(folder.get(), relative.native()) : Descriptor();
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) {
    return std::nullopt;
  }
  lseek(file.get(), offset, SEEK_SET);
  FilePart part{read_all(file.get(), most_bytes, "cannot read a guest game's file"),
                status.st_size};
  part.bytes.resize(std::min(part.bytes.size(), most_bytes));
  return part;
}

bool holds_more_than(const fs::path& root, std::size_t bytes) {
  std::size_t total = 0;
  return !walk_folder(root, [&](const std::string&, const struct stat& status) {
    total += bytes_counted_for(status);
    return total <= bytes ? WalkStep::go_on : WalkStep::stop;
  });
}

void restore_permissions(const fs::path& root) {
  walk_folder(root, [](const std::string&, const struct stat&) { return WalkStep::go_on; });
}

FolderFiles read_folder(const fs::path& root) {
  FolderFiles files;
  const auto take = [&](const std::string& path, const struct stat& status) {
    if (!S_ISREG(status.st_mode) || path.find(mirror_draft_mark) != std::string::npos) {
      return WalkStep::go_on;
    }
    auto part = read_below(root, path, 0, status.st_size);
    files[path] = part ? std::move(part->bytes) : "";
    return part ? WalkStep::go_on : WalkStep::stop;
  };
  if (!walk_folder(root, take)) {
    throw std::runtime_error("cannot read all of " + root.string());
  }
  return files;
}

void write_folder(const fs::path& root, const FolderFiles& files) {
  make_folder(root);
  for (const auto& [path, contents] : files) {
    make_folder((root / path).parent_path());
    write_file(root / path, contents);
  }
}

void ensure_below(const fs::path& root, const std::string& relative) {
  const fs::path whole = root / relative;
  fs::path path = root;
  for (const fs::path& step : fs::path(relative)) {
    if (step.empty()) {
      return;
    }
    path /= step;
    const bool is_file = path == whole;
    if (symlink_status(path).type() ==
        (is_file ? fs::file_type::regular : fs::file_type::directory)) {
      continue;
    }
    remove_folder(path);
    is_file ? write_file(path, "") : make_folder(path);
  }
}

void sync_folder(const fs::path& root) {
  const Descriptor folder = open_folder(root);
  const auto sync = [&](const std::string& path) {
    checked(fsync(open_below(folder.get(), path).get()), "cannot write in " + root.string());
    return WalkStep::go_on;
  };
  walk_folder(root, [&](const std::string& path, const struct stat&) { return sync(path); });
  sync("");
}

void remove_folder(const fs::path& root) {
  if (is_directory(symlink_status(root))) {
    empty_folder(root);
  }
  fs::remove(root);
}

}  // namespace gloam::daemon
