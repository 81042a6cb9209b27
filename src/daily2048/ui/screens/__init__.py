"""Screens and dialogs.

The packages import downward only: game, records, learn, viewer, study, dialogs, base. A screen
opens one from a higher package through an app action, such as "app.learn('drills')".
"""
