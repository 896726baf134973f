#pragma once

#include <variant>

#include "messages/messages.hpp"
#include "messages/scan_messages.hpp"

// The map of the system: each actor, and every message that it takes. The runtime makes a typed CAF actor of each list.
//
//   lookup:  lifecycle -> classifier -> cache -> snapshot -> cache (a hit) or the caller (a ticket)
//   store:   lifecycle -> snapshot -> lifecycle -> cache
//   search:  snapshot -> scanner -> the caller or a worker, which searches -> scanner
//   report:  lifecycle -> snapshot -> journal
namespace joyride::messages {

/// Owns the tasks, their generations, and the budgets.
using ToLifecycle = std::variant<BeginTask,       // start a task, or set its approval boundary
                                 AdvanceTask,     // start its next generation: a bump, flush, cancel or end
                                 MarkStale,       // make its results stale
                                 FlushWorkspace,  // flush every task in a workspace
                                 ShutDown,        // end every task
                                 StartLookup,     // stamp a lookup with its task's generation
                                 ReplaceEntry,    // have a task entry removed, since a new value is on its way
                                 StartStore,      // turn a late write away, or have the proof verified
                                 Admit,           // make room for an entry, and pass it to its cache
                                 Evicted,         // a cache has made some room
                                 StartTrim,       // drop what has expired, or go down to the emergency target
                                 FillReport>;     // add the usage

/// Says what a command is, and what its result depends on.
using ToClassifier = std::variant<Classify,         // tell the caller
                                  ClassifyLookup>;  // give a lookup its key, or end it

/// Owns the entries of one kind. There are five.
using ToCache = std::variant<Find,       // choose the entries that might answer a lookup
                             Serve,      // answer with a proven entry, unless it was retired meanwhile
                             Insert,     // take an entry that has been paid for
                             Forget,     // remove what one key holds
                             NoteTrace,  // count what a traced run cost, and whether it gave a proof
                             Retire,     // close a task's old generations, and remove 64 of their entries
                             Evict,      // remove up to 64 entries for a budget
                             Expire>;    // remove up to 64 entries that are past their time

/// Owns the change feed, and judges proofs.
using ToSnapshot = std::variant<RetainWorkspace,   // watch a task's workspace
                                ReleaseWorkspace,  // its task has ended
                                Validate,          // find an entry whose proof holds, or else issue a ticket
                                InputsCaptured,    // a worker has recorded the paths for a ticket
                                Surveyed,          // a worker has asked git about its set-up
                                Verify,            // check that nothing changed while the work ran
                                BorrowScan,        // drain the feed ahead of a search
                                FillScanStatus,    // the same, and say whether the workspace is watched
                                FeedHasEvents,     // drain before the kernel's queue fills
                                Walked,            // a worker has set watches, or swept
                                IndexRead,         // a worker has read git's index
                                PatienceOver,      // stop waiting for watches
                                StartOver,         // a worker failed, so changes may be lost
                                FillReport>;       // add what is watched

/// Owns the shared scans and their content indexes.
using ToScanner = std::variant<FilesChanged,     // note what the feed has reported
                               InvalidateScans,  // a host says that paths have changed
                               BorrowScan,       // lend a search its scan, with the changes that it lacks
                               ReturnScan,       // keep what the search made of it
                               UpkeepDue,        // start the background work that was put off
                               UpkeepDone,       // keep a worker's newer scan and index
                               FillScanStatus>;  // add the sizes, and answer

/// Owns the decision log, the hit audit and the counters.
using ToJournal = std::variant<Record,       // note a decision
                               Fault,        // note why reuse is suspended
                               FillReport>;  // add all that, and answer

}  // namespace joyride::messages
