#include "daemon/guests/engine/kernel/file_tree.hpp"

#include <filesystem>

#include "daemon/guests/engine/kernel/call.hpp"

namespace gloam::guest_engine {

namespace {

std::string_view last_part(std::string_view path) { return path.substr(path.rfind('/') + 1); }

void gather(const std::string& path, const Node& node, Files& files) {
  if (!node.is_pinned && (node.kind == Node::Kind::file || node.kind == Node::Kind::folder)) {
    files[node.kind == Node::Kind::folder ? path + '/' : path] = node.written;
  }
  for (const auto& [name, child] : node.children) {
    gather((path + '/').append(name), *child, files);
  }
}

}  // namespace

std::string FileTree::resolved(const std::string& folder, const std::string& path) {
  constexpr std::size_t most_path_bytes = 1024;
  require(!path.empty(), ENOENT);
  std::string whole = (std::filesystem::path(folder) / path).lexically_normal();
  require(whole.size() <= most_path_bytes, ENAMETOOLONG);
  whole.erase(std::max<std::size_t>(whole.find_last_not_of('/') + 1, 1));
  return whole.substr(whole.starts_with("//") ? 1 : 0);
}

Node& FileTree::install(std::string_view path, Node node) {
  Node* folder = root_.get();
  for (std::size_t start = 1, end = 0; (end = path.find('/', start)) != std::string_view::npos;
       start = end + 1) {
    std::shared_ptr<Node>& child = folder->children[std::string(path.substr(start, end - start))];
    if (!child || child->kind != Node::Kind::folder) {
      child = std::make_shared<Node>(
          Node{Node::Kind::folder, ++node_count_, 0755, folder->changed_at, folder->is_pinned});
    }
    folder = child.get();
  }
  std::shared_ptr<Node>& place = folder->children[std::string(last_part(path))];
  if (place && node.kind == Node::Kind::folder) {
    node.children = std::move(place->children);
  }
  node.number = ++node_count_;
  return *(place = std::make_shared<Node>(std::move(node)));
}

Files FileTree::written_below(const std::string& path) const {
  Files files;
  try {
    gather(path, *existing(path), files);
  } catch (const CallError&) {
    // The game has removed it.
  }
  return files;
}

Node& FileTree::parent_of(std::string_view path) const {
  Node* folder = root_.get();
  for (std::size_t start = 1, end = 0; (end = path.find('/', start)) != std::string_view::npos;
       start = end + 1) {
    const auto child = folder->children.find(path.substr(start, end - start));
    require(child != folder->children.end(), ENOENT);
    folder = child->second.get();
    require(folder->kind == Node::Kind::folder, ENOTDIR);
  }
  return *folder;
}

Node& FileTree::writable_parent_of(std::string_view path) const {
  Node& folder = parent_of(path);
  require(!folder.is_pinned, EROFS);
  return folder;
}

std::shared_ptr<Node> FileTree::find(std::string_view path) const {
  const Node& folder = parent_of(path);
  const auto child = folder.children.find(last_part(path));
  return path == "/" ? root_ : child == folder.children.end() ? nullptr : child->second;
}

std::shared_ptr<Node> FileTree::existing(std::string_view path) const {
  std::shared_ptr<Node> node = find(path);
  require(node != nullptr, ENOENT);
  return node;
}

std::shared_ptr<Node> FileTree::create(std::string_view path, Node node) {
  node.number = ++node_count_;
  auto created = std::make_shared<Node>(std::move(node));
  link(path, created);
  return created;
}

void FileTree::link(std::string_view path, std::shared_ptr<Node> node) {
  require(find(path) == nullptr, EEXIST);
  writable_parent_of(path).children.emplace(last_part(path), std::move(node));
  made_paths_.emplace(path);
}

void FileTree::remove(std::string_view path, bool is_folder) {
  const std::shared_ptr<Node> node = existing(path);
  require((node->kind == Node::Kind::folder) == is_folder, is_folder ? ENOTDIR : EISDIR);
  require(node->children.empty(), ENOTEMPTY);
  writable_parent_of(path).children.erase(std::string(last_part(path)));
}

void FileTree::rename(std::string_view from, std::string_view to) {
  std::shared_ptr<Node> node = existing(from);
  require(!to.starts_with(std::string(from) + '/'), EINVAL);
  Node& old_parent = writable_parent_of(from);
  Node& new_parent = writable_parent_of(to);
  if (from != to && find(to)) {
    remove(to, node->kind == Node::Kind::folder);
  }
  old_parent.children.erase(std::string(last_part(from)));
  new_parent.children.emplace(last_part(to), std::move(node));
  made_paths_.emplace(to);
}

}  // namespace gloam::guest_engine
