import type { ReactNode } from 'react';
import { Navigate } from 'react-router';

export default function Console(): ReactNode {
  return <Navigate to="/" replace />;
}
