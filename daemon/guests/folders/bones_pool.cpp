#include "daemon/guests/folders/bones_pool.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <random>

#include "daemon/base/system/files.hpp"
#include "daemon/guests/folders/players_files.hpp"
#include "game/protocol/wire/crypto.hpp"

namespace gloam::daemon {
namespace {

constexpr std::size_t most_bones = 200;

constexpr std::string_view lent_mark = "bones/";

std::string bones_digest(std::string_view contents) {
  return protocol::to_hex(protocol::digest(contents)).substr(0, 16);
}

std::vector<std::string> names_in_pool(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  std::error_code absent;
  for (const auto& file : std::filesystem::directory_iterator(folder, absent)) {
    if (std::string name = file.path().filename(); !name.starts_with('.')) {
      names.push_back(std::move(name));
    }
  }
  return names;
}

}  // namespace

// A file that the player already has is kept, since an import may have brought it.
void BonesPool::lend(FolderFiles& files, protocol::Fields& ticket) const {
  for (const std::string& name : patterns_.empty() ? patterns_ : names_in_pool(folder_)) {
    const auto file = read_below(folder_, name, 0, most_bones_bytes);
    if (file && files.emplace(name, file->bytes).second) {
      ticket.set(std::string(lent_mark) + name, bones_digest(file->bytes));
    }
  }
}

FolderFiles BonesPool::extract(FolderFiles& files) const {
  FolderFiles bones;
  for (auto file = files.begin(); file != files.end();) {
    const auto candidate = file++;
    if (std::ranges::any_of(patterns_, [&](const std::string& pattern) {
          return fnmatch(pattern.c_str(), candidate->first.c_str(), FNM_PATHNAME | FNM_PERIOD) == 0;
        })) {
      bones.insert(files.extract(candidate));
    }
  }
  return bones;
}

void BonesPool::take_back(const FolderFiles& bones, const protocol::Fields& ticket) const {
  for (const auto& [field, digest] : ticket) {
    if (!field.starts_with(lent_mark)) {
      continue;
    }
    const std::string name = field.substr(lent_mark.size());
    const auto pooled = read_below(folder_, name, 0, most_bones_bytes);
    if (!bones.contains(name) && pooled && bones_digest(pooled->bytes) == digest) {
      std::filesystem::remove(folder_ / name);
    }
  }
  FolderFiles changed = bones;
  std::erase_if(changed, [&](const auto& file) {
    return ticket.text(std::string(lent_mark) + file.first) == bones_digest(file.second);
  });
  update(changed, ticket.text("token"));
}

FolderFiles BonesPool::sample() const {
  std::size_t room = 2 * most_bones_bytes;
  std::vector<std::string> names = patterns_.empty() ? patterns_ : names_in_pool(folder_);
  std::ranges::shuffle(names, std::random_device());
  FolderFiles files;
  for (const std::string& name : names) {
    auto file = read_below(folder_, name, 0, std::min(room, most_bones_bytes));
    if (file && std::ssize(file->bytes) == file->size) {
      room -= file->bytes.size();
      files[name] = std::move(file->bytes);
    }
  }
  return files;
}

void BonesPool::update(const FolderFiles& bones, const std::string& draft_name) const {
  std::size_t count = names_in_pool(folder_).size();
  for (const auto& [name, contents] : bones) {
    if (name.empty() || name.size() > 64 || name.starts_with('.') ||
        name.find_first_of(std::string_view("/\0", 2)) != std::string::npos) {
      continue;
    }
    if (contents.empty()) {
      std::filesystem::remove(folder_ / name);
    } else if (contents.size() <= most_bones_bytes &&
               (exists(folder_ / name) || count++ < most_bones)) {
      // It is written as a draft, since another sitting may be reading or writing the same name.
      const auto draft = folder_ / ('.' + draft_name);
      make_folder(folder_);
      write_file(draft, contents);
      std::filesystem::rename(draft, folder_ / name);
    }
  }
}

}  // namespace gloam::daemon
