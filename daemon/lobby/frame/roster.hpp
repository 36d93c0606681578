#pragma once

#include <set>
#include <string>

#include "daemon/terminal/caller.hpp"

namespace gloam::daemon {

/// Everybody who has a terminal open on this node.
class Roster {
 public:
  class Member {
   public:
    virtual ~Member() = default;
    virtual const Caller& caller() const = 0;
    virtual void tell(const std::string& message) = 0;
    /// Ends the session, once any game is stored. The reason is a clause.
    virtual void dismiss(const std::string& reason) = 0;
  };

  void add(Member& member) { members_.insert(&member); }
  void remove(Member& member) { members_.erase(&member); }

  /// Neither `tell` nor `dismiss` removes a member at once, so they may be called while iterating.
  const std::set<Member*>& members() const { return members_; }

 private:
  std::set<Member*> members_;
};

}  // namespace gloam::daemon
