mergeInto(LibraryManager.library, {
  samerun_flush_files__deps: ['$FS'],
  samerun_flush_files: function () {
    FS.syncfs(false, function (failure) {
      if (failure) console.warn('Samerun cannot keep runs in this browser:', failure);
    });
  },
});
