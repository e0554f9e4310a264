"""Cases: disputes, rulings and answers that a fan has gathered under one link."""
