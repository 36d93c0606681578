-- The site shows announcements, and its role may not read the rest of the audit log.
create view announcements as select id, at, remark from audit_log where action = 'announce';
