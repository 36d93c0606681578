#pragma once

#include <map>
#include <memory>

namespace gloam::web {

/// The server's open connections. Asio's handlers keep a dropped one alive, and inert, a while
/// longer.
class Connections {
 public:
  class Member {
   public:
    virtual ~Member() = default;
    /// Closes the connection and releases all that it holds. It may be called again.
    virtual void drop() = 0;
  };

  Connections() = default;
  Connections(const Connections&) = delete;
  Connections& operator=(const Connections&) = delete;
  ~Connections() {
    while (!members_.empty()) {
      members_.extract(members_.begin()).mapped()->drop();
    }
  }

  void add(const std::shared_ptr<Member>& member) { members_[member.get()] = member; }
  void remove(Member& member) { members_.erase(&member); }

 private:
  std::map<Member*, std::shared_ptr<Member>> members_;
};

}  // namespace gloam::web
