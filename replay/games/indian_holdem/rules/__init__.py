"""`cards` ranks a card, `state` plays the hands, and `facts` reads what a record may check."""
