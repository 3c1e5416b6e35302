{# Interface version: 2 #}
{# The messages of the sheet maker's scripts. #}
Object.assign(Shikaku.messages, {{ {
  "code": phrase("Code %(code)s"),
  "codeHelp": phrase("For the solutions, enter the code at %(address)s"),
  "codeHelpOffline": phrase("For the solutions, enter the code in the sheet maker."),
  "folio": phrase("Page %(page)s of %(pages)s"),
  "keyFolio": phrase("Solutions, page %(page)s of %(pages)s"),
  "keyNote": plural("Page numbers are for %(num)s puzzle to a page.", "Page numbers are for %(num)s puzzles to a page."),
  "puzzlePage": phrase("on page %(page)s"),

  "sameDifficulty": phrase("No harder"),
  "showSolutions": phrase("Show solutions"),
  "hideSolutions": phrase("Hide solutions"),

  "sheetSize": plural("Sheet %(code)s has %(num)s puzzle.", "Sheet %(code)s has %(num)s puzzles."),
  "pageCount": plural("It prints on %(num)s page.", "It prints on %(num)s pages."),
  "perPageLimited": phrase("With solutions under them, two puzzles fit on a page."),
  "matchLayout": phrase("For the right page numbers, set “Puzzles to a page” as it was for the printed sheet."),
  "alreadyPrinted": plural("%(num)s of its puzzles has been printed.", "%(num)s of its puzzles have been printed."),
  "inBooklet": plural("%(num)s of its puzzles is also in a booklet.", "%(num)s of its puzzles are also in a booklet."),
  "printedCount": phrase("%(title)s: %(num)s of %(all)s printed in this browser."),
  "historyUnstored": phrase("This browser stores nothing, so it forgets what was printed when you leave this page."),

  "wouldRepeat": plural("This sheet would repeat %(num)s puzzle that you have printed before.", "This sheet would repeat %(num)s puzzles that you have printed before."),
  "wouldUseBooklet": plural("This sheet would repeat %(num)s puzzle from this site’s booklets.", "This sheet would repeat %(num)s puzzles from this site’s booklets."),
  "allowRepeats": phrase("Allow repeats"),
  "useNewOnly": phrase("Use only the new ones"),
  "keepSheet": phrase("Keep this sheet"),
  "confirmClear": phrase("Forget which “%(title)s” puzzles you have printed? They may then appear on new sheets."),
  "clearHistory": phrase("Forget them"),
  "cancel": phrase("Cancel"),
  "historyCleared": phrase("The printed puzzles count as new again."),

  "tooFew": plural("Only %(num)s such puzzle is available.", "Only %(num)s such puzzles are available."),
  "noOthers": phrase("There are no other new puzzles of this kind."),
  "invalidCount": phrase("Enter a whole number of puzzles or pages. A sheet holds from 1 to %(all)s puzzles."),
  "unverifiedUrl": phrase("This address gave its puzzles by number alone. If you have them on paper, check that they are the same."),
  "urlWithoutPuzzles": phrase("This address names no puzzles, so these are new ones."),
  "invalidUrl": phrase("This address is damaged, or names puzzles that this site does not have. Type the code from the printed sheet, or make a new sheet."),
  "invalidCode": phrase("That is not a sheet’s code. Check it against the foot of the printed page."),
  "unknownCode": phrase("This site does not have that sheet’s puzzles. Check the code. If it is right, they have been replaced, or are from another site."),
  "loadFailed": phrase("The puzzles could not be loaded. Check your connection, and try again."),
} | tojson }});
